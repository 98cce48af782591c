#pragma once

#include "core/data/conventions.h"
#include "core/data/schema.h"
#include "core/support/errors.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace coppice {

/// What the user says about a file. Whatever is left unset is worked out from the file itself.
struct ReadOptions {
    std::string encoding;
    std::optional<char> separator;
    std::string sheet;                    ///< Of a workbook: its name, or its number from 1.
    std::optional<std::size_t> headerRow; ///< Counted from 1; 0 means that there is none.
    std::optional<DecimalMark> decimalMark;
    std::optional<DateOrder> dateOrder;
    std::vector<std::string> missingMarks;
    std::map<std::string, ColumnType> types;
    std::vector<std::string> mergeCase; ///< Columns in which labels that differ only in case are one label.
    bool keepAllRows = false;           ///< Even those that look like totals, units or a footnote.
    std::string className;
    std::vector<std::string> ignored;

    bool marksAsMissing(std::string_view cell) const
    {
        // The mark -999 also stands for -999.00.
        return std::ranges::any_of(missingMarks, [cell](const std::string &mark) {
            if (!cell.starts_with(mark))
                return false;
            const std::string_view rest = cell.substr(mark.size());
            return rest.empty() || rest == ".0" || rest == ".00" || rest == ",0" || rest == ",00";
        });
    }
    bool operator==(const ReadOptions &) const = default;
};

/// Another way to read the file, for the window to offer as a button and the command line as a flag.
struct Remedy {
    std::string action; ///< "Read the day first"
    std::function<void(ReadOptions &)> apply;
};

Remedy remedyOfType(const std::string &column, ColumnType type);
Remedy remedyOfMissingMark(const std::string &mark);
Remedy remedyOfKeepingRows();

/// Something that the reader decided or left out.
struct Note {
    std::string text;
    std::vector<Remedy> remedies;
};

class ReadError : public Error {
public:
    explicit ReadError(const std::string &message, std::vector<Remedy> remedies = {})
        : Error(message), m_remedies(std::move(remedies))
    {
    }

    const std::vector<Remedy> &remedies() const { return m_remedies; }

private:
    std::vector<Remedy> m_remedies;
};

/// Past these, a file is refused before memory is set aside for it.
namespace limits {
inline constexpr std::size_t rows = 2'000'000'000;
inline constexpr std::size_t columns = 1'000'000;
inline constexpr std::size_t cells = 2'000'000'000;
inline constexpr std::size_t bytesInCell = std::size_t{64} << 20;
inline constexpr std::size_t bytesInZipEntry = std::size_t{16} << 30;

/// Times its packed size, for an entry or an archive of more than 64 MB. Tables pack far less well than this.
inline constexpr std::size_t zipExpansion = 250;

/// Ensembles of ensembles, as deep as they may go, need about 60.
inline constexpr std::size_t jsonDepth = 100;
} // namespace limits

} // namespace coppice
