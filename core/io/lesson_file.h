#pragma once

#include "core/io/read_options.h"
#include "core/learners/learner.h"

#include <filesystem>

namespace coppice {

/// One table and one learner to step through, with the teacher's own words.
struct LessonPart {
    std::string data; ///< A sample's reference or a path.
    ReadOptions reading;
    LearnerSpec spec;
    std::size_t folds = 0; ///< If not 0, the steps are those of a cross-validation.
    std::string introduction;
    std::string conclusion;
};

struct Lesson {
    std::string title;
    std::string summary;
    std::vector<LessonPart> parts;
};

/// A part's path is taken from the lesson's own folder. Throws an Error that names the file and the cause.
Lesson loadLesson(const std::filesystem::path &path);

} // namespace coppice
