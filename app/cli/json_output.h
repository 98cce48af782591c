#pragma once

#include "app/cli/console.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace coppice {

using OutputJson = nlohmann::ordered_json;

/// A whole number is written without a decimal point, and a missing one as null.
inline OutputJson jsonNumber(double number)
{
    return number == std::floor(number) && std::abs(number) < 1e15
               ? OutputJson(static_cast<std::int64_t>(number))
               : OutputJson(number);
}

inline OutputJson jsonNotes(std::span<const Note> notes)
{
    OutputJson texts = OutputJson::array();
    for (const Note &note : notes)
        texts.push_back(note.text);
    return texts;
}

inline void print(const OutputJson &json, Console &console)
{
    // A file's name need not be valid UTF-8.
    console.out() << json.dump(-1, ' ', false, OutputJson::error_handler_t::replace) << '\n';
}

} // namespace coppice
