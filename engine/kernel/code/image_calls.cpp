#include "kernel/code/image_calls.h"

#include "kernel/code/source_text.h"
#include "text/lists.h"

namespace clgauge {
namespace {

// Empty for any other name. read_imageh takes the same formats as read_imagef.
std::string_view laneOfImageCall(std::string_view name) {
    if (!name.starts_with("read_image") && !name.starts_with("write_image"))
        return {};
    const std::string_view ending = name.substr(name.find("image") + 5);
    return ending == "f" || ending == "h" ? "float" : ending == "i" ? "int" : ending == "ui" ? "uint" : "";
}

} // namespace

ImageCalls::ImageCalls(const std::vector<std::string>& files) {
    for (const std::string& file : files)
        code_ += withoutComments(file) + '\n';
    for (std::size_t at = code_.find("\\\n"); at != std::string::npos; at = code_.find("\\\n", at))
        code_.replace(at, 2, "  ");
    tokens_ = tokensOf(code_);
    std::vector<std::size_t> parentheses;
    std::vector<std::size_t> braces;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
        const std::string_view token = tokens_[at];
        std::vector<std::size_t>& open = token == "(" || token == ")" ? parentheses : braces;
        if (token == "(" || token == "{") {
            open.push_back(at);
        } else if ((token == ")" || token == "}") && !open.empty()) {
            closing_[open.back()] = at;
            open.pop_back();
        } else if (const std::string_view lane = laneOfImageCall(token); !lane.empty()) {
            lanes_.insert(lane);
        }
    }
    for (const auto& [open, close] : closing_) {
        if (open >= 2 && tokens_[open] == "(" && close + 1 < tokens_.size())
            addFunctionAt(open);
    }
}

void ImageCalls::addFunctionAt(std::size_t open) {
    const std::size_t close = closing_.at(open);
    Function function{.start = close + 1, .end = close + 1};
    if (tokens_[open - 2] == "define") {
        const char* lineEnd =
            &code_[code_.find('\n', static_cast<std::size_t>(tokens_[close].data() - code_.data()))];
        while (function.end < tokens_.size() && tokens_[function.end].data() < lineEnd)
            ++function.end;
    } else if (tokens_[close + 1] == "{" && closing_.contains(close + 1)) {
        function.end = closing_.at(close + 1);
    } else {
        return;
    }
    for (std::size_t at = open + 1; at <= close; ++at) {
        if (tokens_[at] == "," || at == close)
            function.parameters.push_back(tokens_[at - 1]);
        else if (tokens_[at] == "(")
            at = closing_.at(at);
    }
    functions_.emplace(tokens_[open - 1], std::move(function));
}

void ImageCalls::follow(const Function& function, std::string_view image, Evidence& evidence) const {
    constexpr std::size_t mostFollowed = 256;
    evidence.lost = evidence.lost || evidence.followed.size() >= mostFollowed;
    if (evidence.followed.size() >= mostFollowed || !evidence.followed.emplace(&function, image).second)
        return;
    struct Call {
        std::size_t open;
        std::size_t position = 0;
    };
    std::vector<Call> calls;
    for (std::size_t at = function.start; at < function.end; ++at) {
        if (tokens_[at] == "(")
            calls.push_back({at});
        else if (tokens_[at] == ")" && !calls.empty())
            calls.pop_back();
        else if (tokens_[at] == "," && !calls.empty())
            ++calls.back().position;
        if (tokens_[at] != image || tokens_[at - 1] == ".")
            continue;
        // A macro may put its parameter in parentheses of its own.
        const std::size_t own = calls.size() > 1 && tokens_[at - 1] == "(" && tokens_[at - 2].size() == 1 &&
                                        (tokens_[at - 2] == "(" || tokens_[at - 2] == ",")
                                    ? 1
                                    : 0;
        const Call call = calls.empty() ? Call{at} : calls[calls.size() - 1 - own];
        const std::string_view callee = calls.empty() ? "" : tokens_[call.open - 1];
        if (const std::string_view lane = laneOfImageCall(callee); !lane.empty()) {
            const auto close = closing_.find(call.open);
            const bool first = close != closing_.end() && close->second + 2 < tokens_.size() &&
                               tokens_[close->second + 1] == "." &&
                               (tokens_[close->second + 2] == "x" || tokens_[close->second + 2] == "s0");
            evidence.lanes.insert(lane);
            evidence.allChannels = evidence.allChannels || !first;
        } else if (!callee.starts_with("get_image_")) {
            const auto [begin, end] = functions_.equal_range(callee);
            evidence.lost = evidence.lost || begin == end;
            for (auto other = begin; other != end; ++other) {
                if (call.position < other->second.parameters.size())
                    follow(other->second, other->second.parameters[call.position], evidence);
            }
        }
    }
}

std::string ImageCalls::pixelOf(std::string_view kernel, std::string_view parameter) const {
    Evidence evidence;
    for (auto [function, end] = functions_.equal_range(kernel); function != end; ++function)
        follow(function->second, parameter, evidence);
    // A macro may name the image without being given it.
    const std::set<std::string_view>& lanes = evidence.lanes.empty() ? lanes_ : evidence.lanes;
    if (evidence.lanes.empty() && !evidence.lost && !evidence.followed.empty() && lanes.size() != 1)
        return "void";
    if (lanes.size() != 1)
        return lanes.empty() ? "void" : "";
    const bool oneChannel = !evidence.lanes.empty() && !evidence.lost && !evidence.allChannels;
    return std::string(*lanes.begin()) + (oneChannel ? "" : "4");
}

} // namespace clgauge
