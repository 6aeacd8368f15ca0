#!/bin/bash
# Submits a film to Slurm as an array of TASKS shares of its frames, and a job that joins them once all have succeeded.
#
#   slurm.sh TASKS FRAMES OUT SCENE [RENDER OPTIONS...]
#   SBATCH_PARTITION=batch slurm.sh 50 3000 film.mp4 ring.glsl --size 3840x2160 --device cpu
#
# The nodes must share this folder, and have zeroset on their PATH. CPUS (default 1) is the cores for each task. A task
# that is requeued, or the same command given again, renders only the frames that are missing.
# shellcheck disable=SC2016 # the jobs' own shells expand their scripts
set -euo pipefail
tasks=$(($1 < $2 ? $1 : $2)) last=$(($2 - 1)) out=$3
shift 3
mkdir -p "$out.frames"

# submit SCRIPT SBATCH_OPTION ARGUMENTS...: prints the job's number.
submit() {
    printf '#!/bin/bash\n%s\n' "$1" |
        sbatch --job-name zeroset --parsable --cpus-per-task "${CPUS:-1}" --kill-on-invalid-dep=yes \
            "$2" /dev/stdin "${@:3}" | cut -d';' -f1
}

array=$(submit 'exec zeroset render "${@:2}" --frames "$SLURM_ARRAY_TASK_ID:$1"' "--array=0-$((tasks - 1))" \
    "$last:$tasks" "$@" --resume -o "$out.frames/%06d.png")
join=$(submit 'exec zeroset join "$@"' "--dependency=afterok:$array" "$out.frames" --frames "0:$last" -o "$out")
echo "Job $array renders the frames, and job $join joins them."
