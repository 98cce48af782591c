#include "core/io/formats/csv_writing.h"

#include "core/support/text.h"

namespace coppice {

void appendCsvCell(std::string &line, std::string_view text)
{
    if (text.find_first_of(",;|\t\"\r\n\xA0") == std::string_view::npos &&
        trimmed(text).size() == text.size()) {
        line += text;
        return;
    }
    line += '"';
    for (const char byte : text)
        line.append(byte == '"' ? 2 : 1, byte);
    line += '"';
}

} // namespace coppice
