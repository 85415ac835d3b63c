#include "gui/pdf/pagination.h"

namespace clgauge::gui {
namespace {

double heightOfStrips(const std::vector<Strip>& strips, std::size_t from, std::size_t to) {
    double height = 0;
    for (std::size_t index = from; index < to; ++index)
        height += strips[index].height;
    return height;
}

std::size_t endOfChain(const std::vector<Strip>& strips, std::size_t index) {
    while (index + 1 < strips.size() && strips[index].keepWithNext)
        ++index;
    return index + 1;
}

} // namespace

std::vector<std::vector<std::size_t>> paginate(const std::vector<Strip>& strips, double pageHeight) {
    std::vector<std::vector<std::size_t>> pages;
    double room = 0;
    std::size_t chainEnd = 0;
    for (std::size_t index = 0; index < strips.size(); ++index) {
        const Strip& strip = strips[index];
        if (strip.paint) {
            double needed = strip.height;
            if (index >= chainEnd) {
                chainEnd = endOfChain(strips, index);
                const double chain = heightOfStrips(strips, index, chainEnd);
                needed = chain <= pageHeight ? chain : needed;
            }
            if (pages.empty() || needed > room) {
                pages.emplace_back();
                room = pageHeight;
                const double head = heightOfStrips(strips, strip.headFrom, strip.headTo);
                for (std::size_t again = strip.headFrom; again < strip.headTo && head < pageHeight / 3;
                     ++again) {
                    pages.back().push_back(again);
                    room -= strips[again].height;
                }
            }
        }
        if (!pages.empty())
            pages.back().push_back(index);
        room -= strip.height;
    }
    return pages;
}

} // namespace clgauge::gui
