#pragma once

#include "core/support/errors.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

// Stored files are data from anywhere, so every field is checked as it is read.

namespace coppice {

using Json = nlohmann::json;

/// Says what is wrong with a stored file; whoever opened it adds the name.
class Damaged : public Error {
public:
    using Error::Error;
};

inline void require(bool holds, const char *otherwise)
{
    if (!holds)
        throw Damaged(otherwise);
}

inline const Json::array_t &listIn(const Json &json)
{
    require(json.is_array(), "something that should be a list is not");
    return json.get_ref<const Json::array_t &>();
}

inline double numberIn(const Json &json)
{
    require(json.is_number() && std::isfinite(json.get<double>()),
            "something that should be a number is not");
    return json.get<double>();
}

inline double weightIn(const Json &json)
{
    require(numberIn(json) >= 0, "a weight is negative");
    return json.get<double>();
}

inline std::uint32_t indexIn(const Json &json, std::size_t end = std::numeric_limits<std::uint32_t>::max())
{
    require(json.is_number_unsigned() && json.get<std::size_t>() < end, "an index is out of range");
    return json.get<std::uint32_t>();
}

/// Checks that the file is of this format, in a version no newer than the given one.
inline void requireFormat(const Json &json, std::string_view format, std::uint32_t newest,
                          const std::string &fileName)
{
    require(json.is_object() && json.contains("format") && json.at("format") == format,
            "it is JSON of some other kind");
    if (const std::uint32_t version = indexIn(json.at("version")); version > newest)
        throw Error(fileName + " was saved in format " + std::to_string(version) +
                    " by a newer Coppice, and this one reads up to format " + std::to_string(newest) +
                    ". Upgrade Coppice to open it.");
}

/// Refuses nesting past the limit before it parses.
Json parseStored(std::string_view text);

/// Parses the text and hands it to `read`. Whatever is wrong with it becomes an Error that starts with
/// `refusal`.
template <class Read>
auto readStored(std::string_view text, const std::string &refusal, Read read)
{
    const auto refuse = [&](const std::string &cause) { return Error(refusal + ": " + cause + "."); };
    try {
        return read(parseStored(text));
    } catch (const Json::parse_error &error) {
        throw refuse(error.byte > text.size() ? "it is cut short"
                                              : "it stops being JSON at byte " + std::to_string(error.byte));
    } catch (const Json::exception &) {
        throw refuse("a field is missing or of the wrong type");
    } catch (const Damaged &damage) {
        throw refuse(damage.what());
    } catch (const UsageError &) {
        throw refuse("it names a learner, a filter or an option that is not known");
    } catch (const std::invalid_argument &) {
        throw refuse("its parts do not fit together");
    }
}

/// Enumerators are stored by name, so that their order in the code is free to change with their lists.
template <class Enum>
std::string_view nameIn(std::span<const std::string_view> names, Enum value)
{
    return names[static_cast<std::size_t>(value)];
}

template <class Enum>
Enum enumIn(const Json &json, std::span<const std::string_view> names)
{
    const auto found = std::ranges::find(names, json.get_ref<const std::string &>());
    require(found != names.end(), "it names a kind of thing that is not known");
    return static_cast<Enum>(found - names.begin());
}

} // namespace coppice
