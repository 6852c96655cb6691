"""The host of the controller in a web page. It runs in Pyodide, with numpy alone; start at `host`."""
