#include "worker/inspect/probes/testbed.h"

#include "embedded/probes_cl.h"
#include "worker/measure/bench/failure.h"

#include <fmt/core.h>

#include <algorithm>

namespace clgauge {

const cl::Program& Testbed::program() {
    if (!program_)
        program_ = bench_.build(embedded::probes_cl);
    return *program_;
}

cl::Program Testbed::buildModern(std::string_view source) {
    const int majorNumber = device().version().majorNumber;
    return bench_.build(source,
                        majorNumber < 2 ? "" : fmt::format("-cl-std=CL{}.0", std::min(majorNumber, 3)));
}

cl::Memory Testbed::poisoned(std::size_t words) const {
    Words contents(words, poison);
    return bench_.context().buffer(words * sizeof(cl_uint), CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                   contents.data());
}

Words Testbed::read(const cl::Memory& memory, std::size_t words) const {
    Words contents(words, poison);
    bench_.service().read(memory.get(), std::as_writable_bytes(std::span(contents)));
    bench_.service().finish();
    return contents;
}

void Testbed::runOnce(const cl::Kernel& kernel) const {
    const cl::Event event = bench_.service().launch(kernel, {1}, {1});
    bench_.service().finish();
    cl::checkCompleted(event);
}

void Testbed::runChain(const cl::Queue& queue) {
    constexpr int links = 8;
    const cl::Kernel advance(program(), "advance");
    const cl::Memory word = poisoned(1);
    cl_uint expected = poison;
    std::vector<cl::Event> events;
    for (int link = 0; link < links; ++link) {
        const cl_uint next = salt();
        advance.setArguments(word, next);
        events.push_back(queue.launch(advance, {1}, {1}, 0, events.empty() ? nullptr : events.back().get()));
        expected = expected * 31 + next;
    }
    Words found{poison};
    queue.read(word.get(), std::as_writable_bytes(std::span(found)), events.back().get());
    queue.finish();
    expectWords(found, {expected});
}

void Testbed::runGroups(const cl::Kernel& mark, std::size_t axis, std::size_t items, std::size_t groupSize) {
    cl::Range global(axis + 1, 1);
    LocalSize local(axis + 1, 1);
    global[axis] = items;
    local[axis] = groupSize;

    // The spare group at the end catches a driver that rounds the range up.
    Words expected(items + groupSize, poison);
    const cl_uint offset = salt();
    for (std::size_t item = 0; item < items; ++item) {
        const std::size_t place = item % groupSize;
        expected[item] =
            offset + static_cast<cl_uint>(place + 65537 * std::min(groupSize, items - (item - place)));
    }
    const cl::Memory out = poisoned(expected.size());
    mark.setArguments(out, offset);
    bench_.step(protocol::Phase::Build); // A CPU driver compiles the kernel again for each local size.
    bench_.context().forgetMessages();
    const cl::Event event = bench_.service().launch(mark, global, local);
    const Words found = read(out, expected.size());
    cl::checkCompleted(event);
    expectWords(found, expected);
}

void expectWords(const Words& found, const Words& expected) {
    const auto [is, due] = std::mismatch(found.begin(), found.end(), expected.begin(), expected.end());
    if (is == found.end() || due == expected.end())
        return;
    const auto index = is - found.begin();
    if (*is == Testbed::poison)
        throw WrongOutput(fmt::format("Word {} of the result was never written.", index));
    throw WrongOutput(fmt::format("Word {} of the result is {} instead of {}.", index, *is, *due));
}

} // namespace clgauge
