"""Deciding many deals, to measure how often a variant can be won. `run.survey` is the way in.

    tally, pairs, intervals   the counts, and how sure they are
    rows, layouts             what a result file holds
    result_file               locking, appending to and rewriting that file
    row_reader, spreadsheet   reading it back
    resuming, deal_set        which of its rows need no more work

The deals themselves are decided by `freecell.workers`.
"""
