"""Open Hand History, the JSON that trackers import and export."""
