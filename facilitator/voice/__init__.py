"""The hands-free front end: it hears the table and speaks the prompts."""
