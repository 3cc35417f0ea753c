#!/bin/sh
# `status.sh ID` prints running, success or failed.

state=$(squeue --noheader --states=all --jobs="$1" --format='%T %r' 2>&1 | tail -n 1) # after any warning
case $state in
"" | *"Invalid job id"*) # the controller has forgotten it
    state=$(sacct --noheader --allocations --parsable2 --jobs="$1" --format=State 2>/dev/null)
    ;;
esac

case $state in
COMPLETED*) echo success ;;
"" | BOOT_FAIL* | CANCELLED* | DEADLINE* | FAILED* | NODE_FAIL* | OUT_OF_MEMORY* | PREEMPTED* | TIMEOUT*)
    echo failed
    ;;
"PENDING PartitionConfig" | "PENDING PartitionTimeLimit")
    echo "Job $1 asks for more than its partition allows: $state" >&2
    scancel "$1"
    echo failed
    ;;
*) echo running ;; # also while the controller does not answer
esac
