"""The one loop that joins the language, the core, the narrator and the store."""
