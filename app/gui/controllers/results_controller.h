#pragma once

#include "app/gui/controllers/controller.h"

#include <memory>

namespace coppice {

/// Shows how the current model did in its test, with its curves and the facts about it.
class ResultsController : public Controller {
    Q_OBJECT

public:
    explicit ResultsController(const WindowParts &parts);

signals:
    /// The learner on the left has been set to one that tunes the user's choice.
    void learningRequested();

private:
    void showResults();
    void loadCurve();
    void loadFacts();
    void tune();
    void selectCell(LabelIndex actual, LabelIndex predicted);
    void selectLeaf(std::size_t leaf);

    std::shared_ptr<const Evaluation> m_curvesOf;
    std::shared_ptr<const Model> m_factsOf;
};

} // namespace coppice
