"""The checks of TIE-PAGE, one kind to a module."""
