#pragma once

#include "kernel/arguments/bound_arguments.h"
#include "kernel/data/data_files.h"
#include "worker/measure/bench/checking.h"
#include "worker/measure/bench/failure.h"

#include <optional>

namespace clgauge {

/// A kernel wrote into a guard zone.
class OutOfBounds : public WrongOutput {
public:
    OutOfBounds(const std::string& sentence, bool through) : WrongOutput(sentence), throughZone(through) {}

    bool throughZone; ///< Up to its far end, so that other memory is probably spoilt.
};

/// Without guard zones an access out of bounds reaches a simulator, which can then name its line.
enum class Guards { Around, None };

/// A buffer or an image that a user's kernel is given, with what it takes to restore and to check it.
class ArgumentBuffer {
public:
    ArgumentBuffer(Bench& bench, const BoundArgument& argument, std::size_t position, const KernelData& files,
                   Guards guards);

    cl_mem get() const { return image_ ? image_.get() : inner_ ? inner_.get() : whole_.get(); }
    const BoundArgument& argument() const { return argument_; }
    bool writable() const { return !argument_.parameter.readOnly; }

    /// The rest are for a writable buffer with guards. This one does not wait for the service queue.
    void restore() const;
    void addFingerprint(Tally& tally) const;

    /// Throws OutOfBounds.
    void checkGuards() const;
    std::vector<std::uint8_t> read() const;
    /// What restore() puts there.
    std::vector<std::uint8_t> readInitial() const;

private:
    /// An image whose pixels have to be copied to and from `whole_`.
    bool standsApart() const;
    void storePixels(const Buffer& from) const;
    void fetchPixels() const;
    std::vector<std::uint8_t> read(const Buffer& buffer, std::size_t offset, std::size_t size) const;

    Bench& bench_;
    BoundArgument argument_;
    std::size_t position_;
    std::size_t bytes_;
    std::vector<std::uint8_t> front_;
    std::vector<std::uint8_t> rear_;
    Buffer whole_;
    cl::Memory inner_;
    cl::Memory image_;
    std::optional<Buffer> pristine_;
};

} // namespace clgauge
