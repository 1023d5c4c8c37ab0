"""Classes of holdings."""
