#pragma once

#include "core/evaluation/evaluation.h"
#include "core/io/read_options.h"
#include "widgets/tree/tree_scene.h"

#include <QString>

namespace coppice {

/// The table as it is at one time, and how to get it again from its file.
struct TableVersion {
    Dataset data;
    std::string source; ///< A path or a sample's reference.
    ReadOptions reading;
};

/// One press of Learn. It keeps the version of the data that it was learned from.
struct Run {
    int id = 0;
    LearnerSpec spec;
    TestPlan plan;
    std::string testFile;
    TableVersion table;
    std::shared_ptr<const Model> model;
    std::shared_ptr<const TreeScene> scene;
    std::shared_ptr<const Evaluation> evaluation;
    std::vector<Note> testNotes; ///< On how the test file was read.
    QString whyUntested;         ///< Empty while the test is running, and once it has succeeded.

    /// The command that gives the same model and figures.
    QString commandLine() const;
};

} // namespace coppice
