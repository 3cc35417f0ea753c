#!/usr/bin/env bash
# A one-node SLURM for tests. It has its own mount, network and host-name namespaces and its own
# munge key, so it neither sees nor disturbs a SLURM that the machine already has.
set -euo pipefail

STATE=${GAZEACT_SLURM:-/run/gazeact-slurm}
export PATH=$PATH:/usr/sbin:/sbin
unset "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}" "${!SINFO_@}" "${!SCANCEL_@}"

fail() { echo "$0: $*" >&2; exit 1; }

installed() {
    for program in slurmctld slurmd sbatch munged ip; do
        command -v $program >/dev/null || return 1
    done
}

# A daemon's pid, unless its file is stale and the number is now another process's.
pid() {
    local pid
    pid=$(cat "$STATE/$1.pid" 2>/dev/null) &&
        grep -qsF "$STATE/" "/proc/$pid/cmdline" && echo "$pid"
}

inside() {
    local holder
    holder=$(pid munged) || return 1
    GAZEACT_IN_TEST_SLURM=1 nsenter --target "$holder" --mount --net --uts env --chdir="$PWD" "$@"
}

install() {
    installed && return
    ! command -v sbatch >/dev/null || [[ -z $(find /etc/slurm* /run/slurm -name slurm.conf 2>/dev/null) ]] ||
        fail "this machine belongs to a SLURM site, so its packages are left alone"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends --no-upgrade \
        slurmctld slurmd slurm-client munge iproute2 >/dev/null
}

configure() {
    mkdir -p "$STATE"/{etc,state,spool}
    (umask 077 && head -c 128 /dev/urandom >"$STATE/munge.key")
    echo CgroupPlugin=cgroup/v1 >"$STATE/etc/cgroup.conf"
    echo "Name=gpu File=/dev/null" >"$STATE/etc/gres.conf" # a token, so that requests are accepted
    cat >"$STATE/etc/slurm.conf" <<CONF
ClusterName=gazeact
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$STATE/munge.socket
StateSaveLocation=$STATE/state
SlurmdSpoolDir=$STATE/spool
SlurmctldPidFile=$STATE/slurmctld.pid
SlurmdPidFile=$STATE/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
AccountingStorageType=accounting_storage/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MinJobAge=43200
KillWait=2
GresTypes=gpu
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=64000 Gres=gpu:1
PartitionName=test Nodes=ALL Default=YES OverSubscribe=FORCE:4
CONF
}

# Runs in the new namespaces. The executor plugin drops SLURM_CONF, hence the mount.
daemons() {
    set -e
    hostname localhost
    ip link set lo up
    ip address add 127.0.0.2/8 dev lo # names do not resolve with 127.0.0.1 alone
    mount --bind "$1/etc" /etc/slurm
    munged --force --key-file="$1/munge.key" --socket="$1/munge.socket" \
        --pid-file="$1/munged.pid" --log-file="$1/munged.log" --seed-file="$1/munged.seed"
    slurmctld -L "$1/slurmctld.log"
    slurmd -L "$1/slurmd.log"
}

start() {
    installed || fail "SLURM is missing: try \`$0 install\`"
    pid munged >/dev/null && fail "already running"
    stop
    [[ ! -e $STATE ]] || fail "$STATE exists, and is not this script's"
    configure
    if unshare --mount --propagation private --net --uts \
        bash -c "$(declare -f daemons); daemons \"\$1\"" - "$STATE" </dev/null; then
        for _ in {1..60}; do
            [[ $(inside sinfo --noheader --format %T) == idle ]] && return
            sleep 0.25
        done
    fi
    tail "$STATE"/*.log >&2 || true
    stop
    fail "the node did not come up"
}

stop() {
    grep -qsx ClusterName=gazeact "$STATE/etc/slurm.conf" || return 0
    if pid slurmctld >/dev/null && inside scancel --partition test; then
        for _ in {1..40}; do
            [[ -z $(inside squeue --noheader) ]] && break
            sleep 0.25
        done
    fi
    for daemon in slurmd slurmctld munged; do
        local number
        number=$(pid $daemon) || continue
        kill "$number"
        for _ in {1..100}; do
            grep -qsF "$STATE/" "/proc/$number/cmdline" || continue 2
            sleep 0.1
        done
        kill -KILL "$number"
    done
    rm -r "$STATE"
}

# Without a running cluster, one is started for this command alone.
run() {
    if ! pid munged >/dev/null; then
        start
        trap stop EXIT
    fi
    inside "$@"
}

case "${1:-}:$#" in
install:1 | start:1 | stop:1 | run:[2-9] | run:??*) ;;
*) fail "usage: install | start | run COMMAND... | stop" ;;
esac
((EUID == 0)) || fail "needs root"
"$@"
