"""Each function here is a row: it takes the workbench, and yields results."""
