#pragma once

#include "core/data/selection.h"
#include "core/model/fitted_filter.h"
#include "core/options/settings.h"

namespace coppice {

/// A table, and those of its rows that may be learned from. A filter looks at no others.
struct TrainingTable {
    Dataset data;
    Selection rows;
};

/// A filter declares itself once, in one of these, with one of the two functions.
struct Filter {
    Declaration declaration;
    std::string title;

    /// Works out the columns of the output, which then apply to test rows and new rows as well.
    std::vector<DerivedColumn> (*deriveColumns)(const TrainingTable &, const Settings &,
                                                const Task &) = nullptr;

    /// Drops, copies, weighs or relabels training rows. Nothing of it reaches any other row.
    void (*changeRows)(TrainingTable &, const Settings &, const Task &) = nullptr;
};

/// A filter with its options set.
class FilterSpec {
public:
    explicit FilterSpec(const Filter &filter) : m_filter(&filter), m_settings(filter.declaration) {}

    /// From a line such as "Discretize --method mdl". Throws UsageError.
    static FilterSpec parse(std::string_view line);

    const Filter &filter() const { return *m_filter; }
    const Settings &settings() const { return m_settings; }
    Settings &settings() { return m_settings; }

    bool operator==(const FilterSpec &) const = default;

private:
    const Filter *m_filter;
    Settings m_settings;
};

struct Filtered {
    TrainingTable table;
    std::vector<FittedFilter> filters;
};

/// Fits each filter in turn to the training rows as the ones before have left them. Throws an Error that
/// names a filter which does not suit the table.
Filtered fitFilters(std::span<const FilterSpec> specs, TrainingTable table, const Task &task = {});

/// In the order in which they are offered.
const std::vector<const Filter *> &allFilters();

} // namespace coppice
