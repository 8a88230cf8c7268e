"""Devices, echo and cutting."""
