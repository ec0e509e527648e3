"""Running one task on many deals at once, for surveys and for finding and rating deals.

`dispatch` cuts the deals into batches, hands them to some `Workers`, and yields the answers in the
order of the deals. `tasks` defines those words. There are three kinds of workers, and `local`
chooses between the first two:

    threads      in this process, for work that the kernel does without the GIL
    processes    on this machine, for work in Python; if one dies, the work ends with an error
    cluster/     on Dask; if one dies, its batches go to the others
"""
