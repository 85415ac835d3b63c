#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace clgauge {

/// Follows a kernel's images through functions and macros to their read_image and write_image calls.
class ImageCalls {
public:
    /// With all of a program's files.
    explicit ImageCalls(const std::vector<std::string>& files);
    ImageCalls(const ImageCalls&) = delete;
    ImageCalls& operator=(const ImageCalls&) = delete;

    /// For KernelParameter::pixel: "float4", or "uint" where only the first channel is read. It is "void" for
    /// an image that no call touches, and empty where the calls disagree.
    std::string pixelOf(std::string_view kernel, std::string_view parameter) const;

private:
    struct Function {
        std::vector<std::string_view> parameters;
        std::size_t start = 0; ///< Of its body, among the tokens.
        std::size_t end = 0;
    };

    struct Evidence {
        std::set<std::string_view> lanes;
        bool allChannels = false;
        bool lost = false; ///< It went where it could not be followed.
        std::set<std::pair<const Function*, std::string_view>> followed;
    };

    void addFunctionAt(std::size_t open);
    void follow(const Function& function, std::string_view image, Evidence& evidence) const;

    std::string code_;
    std::vector<std::string_view> tokens_;
    std::map<std::size_t, std::size_t> closing_; ///< Of each parenthesis and brace.
    std::multimap<std::string_view, Function> functions_;
    std::set<std::string_view> lanes_; ///< Of all calls.
};

} // namespace clgauge
