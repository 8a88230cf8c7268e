"""A model that this process runs, with llama.cpp. It needs the `local` extra."""
