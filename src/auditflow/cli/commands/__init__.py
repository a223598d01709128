"""One module for each command or family of commands. Import heavy things inside the command."""
