"""Workers on a Dask cluster. They need this package, but no plugin.

- `connection` reaches the scheduler.
- `roster` follows the workers as they join and leave.
- `fitness` checks that a worker would give the answers that this machine gives.
- `batches` sends batches to the fit workers, and again when a worker dies.
"""
