# Makes repeats.tsv from run files named SETUP-quick-N.json or SETUP-full-N.json, of one device each.
def short: (pow(10; 4 - (log10 | floor))) as $scale | (. * $scale | round) / $scale;

.plan.devices[0] as $id
| (.devices[] | select(.id == $id)) as $device
| (.benchmarks | map({(.id): .lower_is_better}) | add) as $times
| (["run", (input_filename | sub(".*/"; "") | sub("-(quick|full).*"; "")), $device.name,
    $device.properties.CL_DEVICE_TYPE.value, $device.properties.CL_DEVICE_MAX_COMPUTE_UNITS.value],
   (.results[] | select(.headline and .status == "ok")
    | [.benchmark, .queue, .timer, (if $times[.benchmark] then "time" else "rate" end),
       (.value, .interval.low, .interval.high | short)]))
| @tsv
