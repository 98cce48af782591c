#pragma once

#include "core/io/files.h"
#include "core/io/read_options.h"
#include "core/model/model.h"

namespace coppice {

struct PredictionColumns {
    bool explanation = false;      ///< The path that each row took.
    std::vector<std::string> kept; ///< Copied from the file.
};

/// Writes CSV with a line for each row of the file, in order: the prediction, then for a nominal class each
/// class's probability. It streams, so a fault late in the file comes after some lines. Returns the notes.
std::vector<Note> writePredictions(const Model &model, const std::filesystem::path &path,
                                   const ReadOptions &options, const PredictionColumns &columns,
                                   const ByteSink &write, const Task &task = {});

} // namespace coppice
