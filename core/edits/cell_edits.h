#pragma once

#include "core/data/dataset.h"
#include "core/support/errors.h"

#include <functional>

namespace coppice {

/// The cells where some rows and columns cross. Both are ascending.
struct CellBlock {
    std::vector<RowIndex> rows;
    std::vector<ColumnIndex> columns;

    std::size_t size() const { return rows.size() * columns.size(); }
};

/// What a person typed as a number or a date. Empty, "?" and the likes of "NA" are missing. Throws an Error
/// with the reason if it is not one, or could be two.
double readEntry(const Attribute &attribute, std::string_view text);

/// An entry was none of a nominal column's labels. The same edit would work with NewLabels::Add.
class UnknownLabels : public Error {
public:
    using Error::Error;
};

enum class NewLabels : std::uint8_t { Refuse, Add };

/// Takes the places within the block, and returns the text for that cell.
using TextAt = std::function<std::string_view(std::size_t row, std::size_t column)>;

/// Enters texts as if they were typed; if one does not fit, none is entered. Rows past the end are added. A
/// nominal column without labels is blank, and takes the type of its first entries.
Dataset withEntries(const Dataset &data, const CellBlock &block, const TextAt &textAt, NewLabels newLabels);

/// Copies the block's first row into its others.
Dataset filledDown(const Dataset &data, const CellBlock &block);

} // namespace coppice
