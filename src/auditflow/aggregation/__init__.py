"""Mass functions and Dempster's rule. Pure."""
