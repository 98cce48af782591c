#pragma once

#include "core/data/chunked_array.h"
#include "core/data/conventions.h"
#include "core/data/types.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice {

/// Text is stored like a nominal column, and is shown but never learned from.
enum class ColumnType : std::uint8_t { Numeric, Nominal, Date, Text };

std::string_view nameOf(ColumnType type);
std::optional<ColumnType> columnTypeNamed(std::string_view name);

struct Label {
    LabelId id{};
    std::string text;
};

using Labels = ChunkedArray<Label>;

/// Labels with these texts, whose ids are their positions.
Labels makeLabels(std::vector<std::string> texts);
std::vector<std::string> textsOf(const Labels &labels);

/// The groups that a label belongs to, from the widest down: canary has {"bird", "songbird"}.
using Hierarchy = std::map<LabelId, std::vector<std::string>>;

/// How a column's file wrote its cells. A model keeps this, to read new rows as it read its own.
struct Spelling {
    bool hasDecimalComma = false;
    bool ignoresCase = false;
    std::optional<DateOrder> dateOrder;
};

/// What a column is, apart from its values.
struct Attribute {
    ColumnId id{};
    std::string name;
    ColumnType type = ColumnType::Numeric;
    Labels labels;
    bool ignored = false;
    std::shared_ptr<const Hierarchy> hierarchy; ///< Null if no label is in a group.
    Spelling spelling;

    bool hasLabels() const { return type == ColumnType::Nominal || type == ColumnType::Text; }
    const std::string &label(LabelIndex index) const { return labels[index].text; }

    std::span<const std::string> groupsOf(LabelId label) const;

    /// Each group of the hierarchy, by the names from the widest group down to it, with its labels.
    std::map<std::vector<std::string>, std::vector<LabelIndex>> groups() const;

    /// No label has this id or a higher one.
    std::uint32_t labelIdsUsed() const;

    /// A cell in full: its label, its date in ISO 8601, or its exact number. Empty if missing.
    std::string textOf(double cell) const;
};

struct Schema {
    std::vector<Attribute> attributes;
    ColumnIndex classColumn = 0;
    std::vector<std::string> missingMarks; ///< Those that the user named for the file, such as -999.

    ColumnIndex size() const { return static_cast<ColumnIndex>(attributes.size()); }
    const Attribute &operator[](ColumnIndex column) const { return attributes[column]; }
    const Attribute &classAttribute() const { return attributes[classColumn]; }
    bool hasNominalClass() const { return classAttribute().hasLabels(); }

    /// The declared classes; 0 for a numeric class.
    std::size_t classCount() const { return classAttribute().labels.size(); }

    /// The columns that learners may test: not the class, not text and not ignored.
    std::vector<ColumnIndex> predictors() const;
    std::vector<ColumnIndex> predictorsAndClass() const;

    std::vector<std::string> names() const;
    std::optional<ColumnIndex> find(std::string_view name) const;
    std::optional<ColumnIndex> find(ColumnId id) const;

    /// No column has this id or a higher one.
    std::uint32_t columnIdsUsed() const;

    /// The class, unless another is chosen.
    ColumnIndex lastNotIgnored() const;
};

/// The position of a name that the user typed. Throws an Error that suggests the nearest.
ColumnIndex columnNamed(std::span<const std::string> names, std::string_view name);

} // namespace coppice
