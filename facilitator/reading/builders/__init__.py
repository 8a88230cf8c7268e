"""The commands for each intent that carries more than its verb."""
