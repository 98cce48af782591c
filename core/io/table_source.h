#pragma once

#include "core/cells/date_pattern.h"
#include "core/io/read_options.h"
#include "core/support/task.h"

#include <functional>
#include <string_view>

namespace coppice {

/// One row as it stands in a file. Its cells are valid only while it is being visited.
struct Record {
    std::size_t position = 0; ///< Ascends through the file; only the source can turn it into a line.
    std::vector<std::string_view> cells;
    double weight = 1;
};

/// A missing value points nowhere, which tells it from an empty text.
inline bool isMissing(std::string_view cell)
{
    return cell.data() == nullptr;
}

/// Stands for a date that a sparse row leaves out, whatever the column's format. It is known by its address.
inline constexpr std::string_view startOfTime = "1970-01-01";

/// Returns false to end the scan.
using RecordVisitor = std::function<bool(Record &)>;

/// A file's records, in blocks that several threads can scan at once.
class RecordSource {
public:
    RecordSource() = default;
    RecordSource(const RecordSource &) = delete;
    RecordSource &operator=(const RecordSource &) = delete;
    virtual ~RecordSource() = default;

    virtual std::size_t blockCount() const = 0;
    virtual void scan(std::size_t block, const RecordVisitor &visit) const = 0;

    /// About the number of records in a block, to reserve memory by.
    virtual std::size_t expectedRecords(std::size_t block) const = 0;

    /// Whether the file holds this cell as a number and not as text, so that no decimal comma applies to it.
    bool isStoredNumber(std::string_view cell) const
    {
        return std::less_equal()(storedNumbers.data(), cell.data()) &&
               std::less()(cell.data(), storedNumbers.data() + storedNumbers.size());
    }

    std::string_view storedNumbers; ///< The memory in which all such cells lie.

    /// "iris.csv, line 14"
    virtual std::string placeOf(std::size_t position) const = 0;

    [[noreturn]] void fail(std::size_t position, const std::string &cause,
                           std::vector<Remedy> remedies = {}) const
    {
        throw ReadError(placeOf(position) + ": " + cause, std::move(remedies));
    }
};

struct SourceColumn {
    std::string name;
    bool isUnnamed = false;

    // What a format with a header of declarations says.
    std::optional<ColumnType> type;
    std::vector<std::string> labels;
    std::optional<DatePattern> datePattern;
    bool isIgnored = false;
};

/// A format's reader. Its records have one cell for each column; what the cells mean is decided elsewhere,
/// in the same way for every format.
class TableSource : public RecordSource {
public:
    std::string fileName;
    std::vector<SourceColumn> columns;
    std::vector<Note> notes;
    bool hasHeader = true;
    std::optional<std::size_t> classColumn; ///< If the format names one.
    std::vector<std::string> sheets;        ///< Of a workbook.

    /// For numbers that could be read either way.
    DecimalMark likelyDecimalMark = DecimalMark::Point;

    std::vector<std::string> names() const
    {
        std::vector<std::string> all;
        all.reserve(columns.size());
        for (const SourceColumn &column : columns)
            all.push_back(column.name);
        return all;
    }
};

} // namespace coppice
