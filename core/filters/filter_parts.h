#pragma once

#include "core/filters/filter.h"

// What the filters share among themselves.

namespace coppice {

const Filter &discretize();
const Filter &groupRareLabels();
const Filter &replaceMissingValues();
const Filter &normalize();
const Filter &nominalToBinary();
const Filter &keepBest();
const Filter &sampleRows();
const Filter &balanceClasses();
const Filter &addNoise();
const Filter &removeDuplicates();

const Option &columnsOption();
const Option &seedOption();

/// Puts the columns that `rulesFor` gives in place of each predictor that is of a suitable type and among
/// those of the columns option, and copies the rest.
std::vector<DerivedColumn>
deriveEach(const TrainingTable &table, const Settings &settings, std::initializer_list<ColumnType> suitable,
           const Task &task, const std::function<std::vector<DerivedColumn::Rule>(ColumnIndex)> &rulesFor);

void requireNominalClass(const TrainingTable &table);

} // namespace coppice
