#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace coppice::fuzzing {

/// Changes a value or two and leaves the text JSON, which changed bytes seldom do. Values are also taken from
/// the donor, and texts are changed by `mutateBytes`. Gives nothing if either is not JSON.
std::optional<std::string> mutatedJson(std::string_view text, std::string_view donor, unsigned seed,
                                       const std::function<void(std::string &)> &mutateBytes);

} // namespace coppice::fuzzing
