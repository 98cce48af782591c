#include "core/io/stored/json_fields.h"

#include "core/io/read_options.h"

namespace coppice {

Json parseStored(std::string_view text)
{
    // Copying a value recurses. The parser could count for us, but is then far slower on long lists.
    std::size_t depth = 0;
    bool isInText = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        if (byte == '"')
            isInText = !isInText;
        else if (isInText)
            at += byte == '\\' ? 1 : 0;
        else if (byte == '[' || byte == '{')
            require(++depth <= limits::jsonDepth, "its lists are nested past the limit");
        else if ((byte == ']' || byte == '}') && depth > 0)
            --depth;
    }
    return Json::parse(text);
}

} // namespace coppice
