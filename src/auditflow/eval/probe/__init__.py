"""Learning an automaton of an ungated policy's tool use, in search of what the gate forbids."""
