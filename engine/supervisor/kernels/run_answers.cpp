#include "supervisor/kernels/run_answers.h"

#include "kernel/outputs/output_flags.h"
#include "model/protocol/messages.h"
#include "text/digest.h"
#include "text/lists.h"

namespace clgauge {

std::vector<std::uint64_t> RunAnswers::knownBlocks() const {
    const std::scoped_lock lock(mutex_);
    return mapped(answers_.stored(), &Answers::Blocks::value_type::first);
}

std::size_t RunAnswers::numberOf(const protocol::OutputListed& listed, const Answers::Blocks& blocks) {
    const std::string digest = digestOf(protocol::toLine(protocol::Message(listed)));
    const std::scoped_lock lock(mutex_);
    std::size_t& number = listed_[digest];
    if (number == 0)
        number = answers_.numberOf(listed.output, blocks);
    return number;
}

protocol::OutputListed RunAnswers::listingOf(std::size_t answer) const {
    const std::scoped_lock lock(mutex_);
    return {answers_.all().at(answer - 1)};
}

std::string RunAnswers::difference(std::size_t answer, std::size_t other) const {
    const std::scoped_lock lock(mutex_);
    return answers_.difference(answers_.all().at(answer - 1), other);
}

void RunAnswers::flag(Run& run, const std::string& benchmark) const {
    const std::scoped_lock lock(mutex_);
    flagOutputs(run, benchmark, answers_);
}

} // namespace clgauge
