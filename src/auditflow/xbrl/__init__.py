"""The frozen values of XBRL, and the loader: the only code that touches Arelle."""
