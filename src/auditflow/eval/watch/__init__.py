"""Predicting the steps of trails, to flag those that surprise and a change of behaviour."""
