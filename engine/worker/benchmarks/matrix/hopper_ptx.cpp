#include "worker/benchmarks/matrix/hopper_ptx.h"

namespace clgauge::benchmarks {

std::string withWarpGroupInstructions(std::string ptx) {
    for (std::size_t at = 0; (at = ptx.find(hopperOnly, at)) != std::string::npos;)
        ptx.erase(at, hopperOnly.size());
    constexpr std::string_view target = ".target sm_90";
    if (const std::size_t at = ptx.find(target); at != std::string::npos && ptx[at + target.size()] != 'a')
        ptx.insert(at + target.size(), "a");
    return ptx;
}

} // namespace clgauge::benchmarks
