"""Speed beside a peer, in the same run. Each module with a `run()` that yields `Result`s is a benchmark."""
