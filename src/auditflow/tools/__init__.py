"""The typed tools, and the trail of their observations. `registry` lists them."""
