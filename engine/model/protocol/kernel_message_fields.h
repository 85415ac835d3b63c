#pragma once

// The JSON fields of kernel_messages.h.

#include "model/json/json_fields.h"
#include "model/protocol/kernel_messages.h"

namespace clgauge {

constexpr auto namesOf(DataLayout::Form) {
    return std::to_array<std::string_view>({"raw", "typed", "numbers"});
}

void fields(auto& visit, DataLayout& layout) {
    visit.plain("form", layout.form);
    visit.plain("lane", layout.lane);
    visit.plain("row_length", layout.rowLength);
}

void fields(auto& visit, OutputTotal& total) {
    visit.sparse("count", total.count);
    visit.sparse("non_finite", total.nonFinite);
    visit.sparse("sum", total.sum);
    visit.sparse("growth", total.growth);
    visit.sparse("scale", total.scale);
    visit.sparse("whole_sum", total.wholeSum);
    visit.sparse("whole_growth", total.wholeGrowth);
}

void fields(auto& visit, OutputBuffer& buffer) {
    visit.required("name", buffer.name);
    visit.required("type", buffer.type);
    visit.required("blocks", buffer.blocks);
    visit.sparse("check", buffer.check);
    visit.plain("total", buffer.total);
    visit.sparse("shape", buffer.shape);
}

namespace protocol {

std::string toHex(const std::vector<std::uint8_t>& bytes);
/// Throws json::Mismatch.
std::vector<std::uint8_t> fromHex(const std::string& text);

inline void bytesField(json::Writer& visit, const char* key, const std::vector<std::uint8_t>& bytes) {
    visit.sparse(key, toHex(bytes));
}

inline void bytesField(const json::Reader& visit, const char* key, std::vector<std::uint8_t>& bytes) {
    std::string text;
    visit.sparse(key, text);
    bytes = fromHex(text);
}

constexpr auto namesOf(KernelTask::Action) {
    return std::to_array<std::string_view>(
        {"build", "store", "measure", "simulate", "read", "reference", "prepare", "screen", "final"});
}

void fields(auto& visit, Finalist& finalist) {
    visit.sparse("old", finalist.program.old);
    visit.plain("combination", finalist.program.combination);
    visit.plain("choice", finalist.localSize.choice);
    visit.plain("size", finalist.localSize.size);
}

void fields(auto& visit, KernelTask& task) {
    visit.required("action", task.action);
    visit.plain("setup", task.setup);
    visit.plain("source", task.source.text);
    visit.plain("headers", task.source.headers);
    visit.plain("computed_includes", task.source.computedIncludes);
    visit.sparse("reference_source", task.referenceSource.text);
    visit.sparse("reference_headers", task.referenceSource.headers);
    visit.plain("parameters", task.parameters);
    visit.plain("combination", task.combination);
    visit.plain("queue", task.queue);
    visit.plain("local_size", task.localSize);
    visit.plain("skip", task.skip);
    visit.plain("only", task.only);
    visit.plain("send_output", task.sendOutput);
    visit.plain("known_blocks", task.knownBlocks);
    visit.sparse("old", task.old);
    visit.sparse("time_to_beat", task.timeToBeat);
    visit.plain("finalists", task.finalists);
    visit.sparse("limit", task.limit);
    visit.sparse("patience_ms", task.patience);
    visit.plain("file", task.file);
    visit.plain("layout", task.layout);
    visit.plain("offset", task.offset);
    bytesField(visit, "piece", task.piece);
}

void fields(auto& visit, KernelBuilt& message) {
    visit.required("build", message.build);
}

void fields(auto& visit, KernelKept& message) {
    visit.required("workers", message.workers);
}

void fields(auto& visit, OutputBlock& message) {
    visit.required("digest", message.digest);
    bytesField(visit, "bytes", message.bytes);
}

void fields(auto& visit, OutputListed& message) {
    visit.required("output", message.output);
}

} // namespace protocol
} // namespace clgauge
