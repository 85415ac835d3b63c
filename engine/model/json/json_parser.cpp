#include "model/json/json_parser.h"

#include "text/inert_text.h"
#include "text/input_error.h"
#include "text/strings.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace clgauge::json {
namespace {

constexpr std::size_t deepestNesting = 32;
constexpr std::size_t mostMillionsOfValues = 5;

std::string syntaxProblem(std::string_view text, std::size_t byte, std::string_view libraryWords) {
    if (trimmed(text).empty())
        return "it is empty";
    // A power cut can leave NULs where the end should be.
    if (byte > text.find_last_not_of('\0') + 1)
        return "it ends too early, as if cut short";
    const auto line = 1 + std::count(text.begin(), text.begin() + std::ptrdiff_t(byte) - 1, '\n');
    if (libraryWords.find("ill-formed UTF-8") != std::string_view::npos)
        return fmt::format("it is not JSON in UTF-8: line {} is in another encoding. Save it again as UTF-8",
                           line);
    constexpr std::size_t reach = 24;
    const std::size_t from = std::max(text.rfind('\n', byte - 1) + 1, byte - std::min(byte, reach));
    const std::string_view excerpt = text.substr(from, 2 * reach);
    return fmt::format("it is not JSON in UTF-8: line {} goes wrong near \"{}\"", line,
                       inertLine(trimmed(excerpt.substr(0, excerpt.find('\n')))));
}

/// nlohmann's own builders take quadratic time: over an object, whose keys they search and whose members
/// they copy as it grows, and with a filter also over a list. This one makes each container once, when its
/// contents are known.
class DocumentBuilder final : public nlohmann::json_sax<Json> {
public:
    DocumentBuilder(std::string_view text, const ItemTaker& take) : text_(text), take_(take) {}

    Json document() { return std::move(finished_.front().second); }

    bool null() override { return addScalar(nullptr); }
    bool boolean(bool value) override { return addScalar(value); }
    bool number_integer(std::int64_t value) override { return addScalar(value); }
    bool number_unsigned(std::uint64_t value) override { return addScalar(value); }
    bool number_float(double value, const std::string& /*spelling*/) override { return addScalar(value); }
    bool string(std::string& value) override { return addScalar(value); }
    bool binary(Json::binary_t& /*value*/) override { return false; }

    bool key(std::string& key) override {
        path_.back().key = key;
        return true;
    }

    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool parse_error(std::size_t byte, const std::string& /*token*/, const Json::exception& error) override {
        constexpr int numberOverflow = 406;
        throw InputError(error.id == numberOverflow ? "it holds a number that is out of range"
                                                    : syntaxProblem(text_, byte, error.what()));
    }

private:
    /// How things stood when a container was opened.
    struct Start {
        std::size_t finished = 0;
        std::size_t values = 0;
    };

    bool open(bool list) {
        if (path_.size() == deepestNesting)
            throw InputError(fmt::format("it nests deeper than the limit of {} levels", deepestNesting));
        path_.push_back({list});
        starts_.push_back({finished_.size(), values_});
        return true;
    }

    bool close() {
        const Start start = starts_.back();
        const std::span contents = std::span(finished_).subspan(start.finished);
        Json container = path_.back().inList ? Json::array() : Json::object();
        if (auto* items = container.get_ptr<Json::array_t*>()) {
            items->reserve(contents.size());
            for (auto& item : contents)
                items->push_back(std::move(item.second));
        } else {
            auto& members = container.get_ref<Json::object_t&>();
            members.reserve(contents.size());
            for (auto& member : contents)
                members.emplace_back(std::move(member.first), std::move(member.second));
        }
        finished_.resize(start.finished);
        starts_.pop_back();
        path_.pop_back();
        return add(std::move(container), start.values);
    }

    bool addScalar(Json value) { return add(std::move(value), values_); }

    bool add(Json value, std::size_t valuesBefore) {
        if (take_ && !path_.empty() && path_.back().inList && take_(path_, value))
            values_ = valuesBefore;
        else if (++values_ > mostMillionsOfValues * 1'000'000)
            throw InputError(fmt::format("it holds more than the limit of {} million values beside results",
                                         mostMillionsOfValues));
        else
            finished_.emplace_back(path_.empty() ? "" : std::move(path_.back().key), std::move(value));
        if (!path_.empty())
            ++path_.back().index;
        return true;
    }

    std::string_view text_;
    const ItemTaker& take_;
    std::vector<PathStep> path_;
    std::vector<Start> starts_;
    std::vector<std::pair<std::string, Json>> finished_; ///< The contents so far of every open container.
    std::size_t values_ = 0;
};

} // namespace

Json parse(std::string_view text, const ItemTaker& take) {
    DocumentBuilder builder(text, take);
    Json::sax_parse(text, &builder);
    return builder.document();
}

} // namespace clgauge::json
