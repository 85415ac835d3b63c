#pragma once

// The JSON fields of every struct of a run. docs/file-format.md describes them. Stored runs and users'
// scripts depend on these keys: add fields, never rename or remove one.

#include "model/json/json_mapping.h"
#include "model/json/released_traits.h"
#include "model/run.h"

namespace clgauge::json {

void fields(auto& visit, Property& property) {
    visit.sparse("value", property.value);
    visit.sparse("text", property.text);
    visit.sparse("error", property.error);
    visit.sparse("warning", property.warning);
}

void fields(auto& visit, KernelLimits& kernel) {
    visit.plain("name", kernel.name);
    visit.plain("max_group_size", kernel.maxGroupSize);
    visit.plain("preferred_multiple", kernel.preferredMultiple);
    visit.sparse("required_size", kernel.requiredSize);
    visit.plain("local_bytes", kernel.localBytes);
    visit.plain("private_bytes", kernel.privateBytes);
    visit.sparse("registers", kernel.registers);
    visit.sparse("spill_bytes", kernel.spillBytes);
}

void fields(auto& visit, Driver& driver) {
    visit.plain("library", driver.library);
    visit.plain("origin", driver.origin);
    visit.sparse("direct", driver.direct);
    visit.sparse("problem", driver.problem);
    visit.sparse("log", driver.log);
    visit.sparse("host", driver.host);
}

void fields(auto& visit, Platform& platform) {
    visit.required("name", platform.name);
    visit.plain("driver", platform.driver);
    visit.plain("ordinal", platform.ordinal);
    visit.sparse("problem", platform.problem);
    visit.plain("properties", platform.properties);
}

void fields(auto& visit, Claim& claim) {
    visit.required("id", claim.id);
    visit.plain("title", claim.title);
    visit.plain("claimed", claim.claimed);
    visit.plain("observed", claim.observed);
    visit.plain("agreement", claim.agreement);
}

void fields(auto& visit, CoreGroup& group) {
    visit.plain("vendor", group.vendor);
    visit.sparse("name", group.name);
    visit.plain("family", group.family);
    visit.plain("model", group.model);
    visit.sparse("efficient", group.efficient);
    visit.sparse("virtualised", group.virtualised);
    visit.plain("cores", group.cores);
    visit.plain("threads", group.threads);
    visit.plain("vector_bits", group.vectorBits);
    visit.sparse("clock_mhz", group.megahertz);
}

void fields(auto& visit, Device& device) {
    visit.required("id", device.id);
    visit.required("name", device.name);
    visit.sparse("host", device.host);
    visit.plain("platform", device.platform);
    visit.plain("ordinal", device.ordinal);
    visit.sparse("duplicate_of", device.duplicateOf);
    visit.sparse("kernel", device.kernel);
    visit.sparse("kernel_problem", device.kernelProblem);
    visit.sparse("claims", device.claims);
    visit.sparse("cores", device.cores);
    visit.sparse("peaks", device.peaks);
    visit.plain("properties", device.properties);
}

void fields(auto& visit, Axis& axis) {
    visit.required("parameter", axis.parameter);
    visit.plain("title", axis.title);
    visit.plain("unit", axis.unit);
}

void fields(auto& visit, Traits& traits) {
    visit.plain("group", traits.group);
    visit.plain("role", traits.role);
    visit.plain("limited_by", traits.limitedBy);
    visit.plain("peak", traits.peak);
}

void fields(auto& visit, Benchmark& benchmark) {
    visit.required("id", benchmark.id);
    visit.plain("revision", benchmark.revision);
    visit.plain("title", benchmark.title);
    visit.plain("explanation", benchmark.explanation);
    visit.plain("unit", benchmark.unit);
    visit.plain("lower_is_better", benchmark.lowerIsBetter);
    visit.plain("suite", benchmark.suite);
    visit.plain("queue_use", benchmark.queueUse);
    visit.plain("dimensions", benchmark.dimensions);
    visit.sparse("axis", benchmark.axis);
    visit.sparse("series", benchmark.series);
    if constexpr (std::is_same_v<decltype(visit), Reader&>)
        benchmark.traits = releasedTraits(benchmark.id);
    visit.plain("traits", benchmark.traits);
}

void fields(auto& visit, Define& define) {
    visit.required("name", define.name);
    visit.sparse("values", define.values);
}

void fields(auto& visit, KernelArgument& argument) {
    visit.sparse("name", argument.name);
    visit.required("value", argument.value);
}

void fields(auto& visit, ReferenceKernel& reference) {
    visit.sparse("name", reference.kernel);
    visit.sparse("file", reference.file);
    visit.sparse("global", reference.global);
    visit.sparse("local_size", reference.local);
    visit.sparse("source", reference.source);
}

void fields(auto& visit, WrittenSize& written) {
    visit.required("local_size", written.size);
    visit.plain("clue", written.clue);
}

void fields(auto& visit, DevicePeak& peak) {
    visit.required("benchmark", peak.benchmark);
    visit.required("value", peak.value);
    visit.plain("started", peak.started);
}

// Set-up files have these keys too.
void fields(auto& visit, KernelSetup& setup) {
    visit.sparse("file", setup.file);
    visit.sparse("files_before", setup.filesBefore);
    visit.sparse("name", setup.kernel);
    visit.sparse("global", setup.global);
    visit.sparse("offset", setup.offset);
    visit.sparse("pad", setup.pad);
    visit.sparse("build_options", setup.options);
    visit.sparse("include_folders", setup.includeFolders);
    visit.sparse("defines", setup.defines);
    visit.sparse("arguments", setup.arguments);
    visit.sparse("flops", setup.flops);
    visit.sparse("ops", setup.operations);
    visit.sparse("bytes", setup.bytes);
    visit.plain("tolerance", setup.tolerance);
    visit.sparse("expect", setup.expected);
    visit.sparse("reference", setup.reference);
    visit.sparse("check", setup.checks);
    visit.sparse("baseline_size", setup.baselineSize);
    visit.sparse("queues", setup.queues);
    visit.sparse("local_sizes", setup.localSizes);
    visit.sparse("local", setup.local);
    visit.sparse("where", setup.where);
    visit.sparse("budget", setup.budget);
    visit.sparse("seed", setup.seed);
    visit.sparse("source", setup.source);
}

void fields(auto& visit, StructField& field) {
    visit.required("name", field.name);
    visit.sparse("type", field.type);
    visit.plain("offset", field.offset);
    visit.plain("bytes", field.bytes);
    visit.sparse("extents", field.extents);
    visit.sparse("fields", field.fields);
}

void fields(auto& visit, KernelParameter& parameter) {
    visit.required("name", parameter.name);
    visit.plain("declared", parameter.declared);
    visit.plain("type", parameter.type);
    visit.plain("kind", parameter.kind);
    visit.sparse("read_only", parameter.readOnly);
    visit.sparse("struct_bytes", parameter.structBytes);
    visit.sparse("fields", parameter.fields);
    visit.sparse("write_only", parameter.writeOnly);
    visit.sparse("pixel", parameter.pixel);
}

void fields(auto& visit, BuiltKernel& kernel) {
    fields(visit, kernel.limits);
    visit.plain("parameter_count", kernel.parameterCount);
    visit.plain("parameters", kernel.parameters);
}

void fields(auto& visit, KernelBuild& build) {
    visit.required("device", build.device);
    visit.sparse("combination", build.combination);
    visit.sparse("problem", build.problem);
    visit.sparse("log", build.log);
    visit.plain("kernels", build.kernels);
}

void fields(auto& visit, OldKernel& old) {
    visit.required("setup", old.setup);
    visit.plain("builds", old.builds);
    visit.sparse("limit", old.limit);
}

void fields(auto& visit, KernelPlan& kernel) {
    visit.required("setup", kernel.setup);
    visit.plain("arguments", kernel.arguments);
    visit.plain("builds", kernel.builds);
    visit.sparse("guessed", kernel.guessed);
    visit.sparse("digests", kernel.digests);
    visit.sparse("peaks", kernel.peaks);
    visit.sparse("combinations", kernel.combinations);
    visit.sparse("unused_macros", kernel.unusedMacros);
    visit.sparse("against", kernel.against);
}

void fields(auto& visit, Plan& plan) {
    visit.plain("devices", plan.devices);
    visit.plain("suite", plan.suite);
    visit.plain("benchmarks", plan.benchmarks);
    visit.plain("queues", plan.queues);
    visit.plain("local_sizes", plan.localSizes);
    visit.plain("duration_s", plan.duration);
    visit.sparse("kernel", plan.kernel);
}

void fields(auto& visit, Interval& interval) {
    visit.required("low", interval.low);
    visit.required("high", interval.high);
}

void fields(auto& visit, Work& work) {
    visit.sparse("operations", work.operations);
    visit.sparse("bytes", work.bytes);
}

void fields(auto& visit, PcieLink& link) {
    visit.required("generation", link.generation);
    visit.required("lanes", link.lanes);
}

void fields(auto& visit, SensorReading& reading) {
    visit.required("time_ns", reading.time);
    visit.sparse("clock_mhz", reading.clock);
    visit.sparse("memory_clock_mhz", reading.memoryClock);
    visit.sparse("power_w", reading.power);
    visit.sparse("temperature_c", reading.temperature);
    visit.sparse("throttling", reading.throttling);
    visit.sparse("others_share", reading.othersShare);
}

void fields(auto& visit, Conditions& conditions) {
    visit.sparse("clock_mhz", conditions.clock);
    visit.sparse("highest_clock_mhz", conditions.highestClock);
    visit.sparse("memory_clock_mhz", conditions.memoryClock);
    visit.sparse("highest_memory_clock_mhz", conditions.highestMemoryClock);
    visit.sparse("power_w", conditions.power);
    visit.sparse("power_limit_w", conditions.powerLimit);
    visit.sparse("default_power_limit_w", conditions.defaultPowerLimit);
    visit.sparse("power_share", conditions.powerShare);
    visit.sparse("temperature_c", conditions.temperature);
    visit.sparse("throttling", conditions.throttling);
    visit.sparse("link", conditions.link);
    visit.sparse("best_link", conditions.bestLink);
    visit.sparse("others_share", conditions.othersShare);
    visit.sparse("cores_allowed", conditions.coresAllowed);
    visit.sparse("cores", conditions.cores);
    visit.sparse("energy_j", conditions.energy);
    visit.sparse("gflop_per_j", conditions.workPerJoule);
    visit.sparse("readings", conditions.readings);
}

void fields(auto& visit, Sample& sample) {
    visit.required("value", sample.value);
    visit.plain("host_start_ns", sample.hostStart);
    visit.plain("host_end_ns", sample.hostEnd);
    visit.sparse("in_order", sample.inOrder);
    visit.sparse("round", sample.round);
}

void fields(auto& visit, Event& event) {
    visit.plain("sample", event.sample);
    visit.plain("queue", event.queue);
    visit.plain("kind", event.kind);
    visit.sparse("after", event.after);
    visit.sparse("queued_ns", event.queued);
    visit.sparse("submitted_ns", event.submitted);
    visit.required("started_ns", event.started);
    visit.required("ended_ns", event.ended);
}

void fields(auto& visit, OutputSum& output) {
    visit.required("sum", output.sum);
    visit.plain("scale", output.scale);
}

void fields(auto& visit, BadWord& word) {
    visit.required("address", word.address);
    visit.plain("written", word.written);
    visit.plain("read", word.read);
}

void fields(auto& visit, MemoryCheck& check) {
    visit.plain("allocated_bytes", check.allocated);
    visit.plain("checked_bytes", check.checked);
    visit.plain("bound", check.bound);
    visit.plain("bad_words", check.badWords);
    visit.plain("bad_addresses", check.examples);
}

void fields(auto& visit, Result& result) {
    visit.required("device", result.device);
    visit.required("benchmark", result.benchmark);
    visit.plain("queue", result.queue);
    visit.plain("local_size", result.localSize);
    visit.plain("local_size_choice", result.localSizeChoice);
    visit.plain("parameters", result.parameters);
    visit.plain("headline", result.headline);
    visit.required("status", result.status);
    visit.sparse("value", result.value);
    visit.plain("unit", result.unit);
    visit.sparse("interval", result.interval);
    visit.plain("timer", result.timer);
    visit.plain("reason", result.reason);
    visit.plain("marks", result.marks);
    visit.sparse("conditions", result.conditions);
    visit.sparse("memory", result.memory);
    visit.sparse("work", result.work);
    visit.sparse("kernel", result.kernel);
    visit.sparse("rates", result.rates);
    visit.sparse("answer", result.answer);
    visit.sparse("written", result.written);
    visit.sparse("sums", result.sums);
    visit.sparse("checks", result.checks);
    visit.sparse("verified", result.verified);
    visit.sparse("written_for", result.writtenFor);
    visit.sparse("least_bytes", result.leastBytes);
    visit.plain("rejected_samples", result.rejectedSamples);
    visit.plain("samples", result.samples);
    visit.plain("events", result.events);
}

void fields(auto& visit, Finding& finding) {
    visit.required("kind", finding.kind);
    visit.plain("severity", finding.severity);
    visit.required("message", finding.message);
    visit.sparse("advice", finding.advice);
    visit.sparse("driver", finding.driver);
    visit.sparse("device", finding.device);
    visit.sparse("call", finding.call);
    visit.sparse("error", finding.error);
    visit.sparse("details", finding.details);
    visit.sparse("host", finding.host);
    visit.sparse("claim", finding.claim);
}

void fields(auto& visit, Environment& environment) {
    visit.plain("clgauge", environment.version);
    visit.plain("system", environment.system);
    visit.plain("processor", environment.processor);
    visit.plain("loader", environment.loader);
    visit.plain("started", environment.started);
    visit.plain("elapsed_ms", environment.elapsed);
    visit.sparse("usable_cores", environment.usableCores);
}

void fields(auto& visit, Host& host) {
    visit.required("label", host.label);
    visit.plain("system", host.system);
    visit.plain("processor", host.processor);
    visit.plain("loader", host.loader);
    visit.sparse("problem", host.problem);
    visit.sparse("launcher", host.launcher);
    visit.sparse("usable_cores", host.usableCores);
    visit.sparse("same_as", host.sameAs);
}

void fields(auto& visit, DeviceVerdict& verdict) {
    visit.required("device", verdict.device);
    visit.plain("standing", verdict.standing);
    visit.plain("message", verdict.message);
    visit.plain("evidence", verdict.evidence);
}

void fields(auto& visit, EarlierFigure& figure) {
    visit.required("device", figure.device);
    visit.required("benchmark", figure.benchmark);
    visit.required("value", figure.value);
    visit.plain("runs", figure.runs);
}

void fields(auto& visit, PreviousFigure& figure) {
    visit.required("device", figure.device);
    visit.required("benchmark", figure.benchmark);
    visit.plain("started", figure.started);
    visit.required("value", figure.value);
    visit.plain("differs", figure.differs);
}

void fields(auto& visit, Run& run) {
    visit.sparse("verdicts", run.verdicts);
    visit.sparse("name", run.name);
    visit.sparse("note", run.note);
    visit.plain("environment", run.environment);
    visit.sparse("hosts", run.hosts);
    visit.plain("drivers", run.drivers);
    visit.plain("platforms", run.platforms);
    visit.required("devices", run.devices);
    visit.plain("benchmarks", run.benchmarks);
    visit.sparse("plan", run.plan);
    visit.required("results", run.results);
    visit.plain("findings", run.findings);
    visit.sparse("earlier", run.earlier);
    visit.sparse("previous", run.previous);
}

} // namespace clgauge::json
