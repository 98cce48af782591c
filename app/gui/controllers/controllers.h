#pragma once

#include "app/gui/controllers/builder_controller.h"
#include "app/gui/controllers/cell_controller.h"
#include "app/gui/controllers/column_controller.h"
#include "app/gui/controllers/compare_controller.h"
#include "app/gui/controllers/experiment_controller.h"
#include "app/gui/controllers/explain_controller.h"
#include "app/gui/controllers/export_controller.h"
#include "app/gui/controllers/filter_controller.h"
#include "app/gui/controllers/import_controller.h"
#include "app/gui/controllers/insight_controller.h"
#include "app/gui/controllers/learning_controller.h"
#include "app/gui/controllers/lesson_controller.h"
#include "app/gui/controllers/prediction_controller.h"
#include "app/gui/controllers/project_controller.h"
#include "app/gui/controllers/recovery_controller.h"
#include "app/gui/controllers/results_controller.h"
#include "app/gui/controllers/row_controller.h"
#include "app/gui/controllers/rule_edit_controller.h"
#include "app/gui/controllers/selection_controller.h"
#include "app/gui/controllers/tree_controller.h"
#include "app/gui/controllers/tree_start_controller.h"

#include <QAction>
#include <QObject>

namespace coppice {

/// They hear from the workspace in this order.
struct Controllers {
    explicit Controllers(const WindowParts &parts)
        : projects(parts),
          imports(parts, projects),
          recovery(parts, projects),
          cells(parts),
          rows(parts),
          columns(parts),
          insight(parts, cells, columns),
          filters(parts),
          learning(parts),
          results(parts),
          selection(parts),
          trees(parts),
          rules(parts),
          ruleEdits(parts, rules),
          treeStarts(parts),
          treeEdits(parts),
          builder(parts, treeEdits),
          classroom(parts),
          lessons(parts, imports, projects, classroom),
          explanations(parts),
          experiments(parts),
          comparisons(parts, experiments.showAction),
          predictions(parts),
          exports(parts)
    {
        QObject::connect(&results, &ResultsController::learningRequested, learning.learnAction,
                         &QAction::trigger);
        QObject::connect(&builder, &BuilderController::relearnRequested, treeStarts.relearnAction,
                         &QAction::trigger);
    }

    ProjectController projects;
    ImportController imports;
    RecoveryController recovery;
    CellController cells;
    RowController rows;
    ColumnController columns;
    InsightController insight;
    FilterController filters;
    LearningController learning;
    ResultsController results;
    SelectionController selection;
    TreeController trees;
    RulesController rules;
    RuleEditController ruleEdits;
    TreeStartController treeStarts;
    TreeEditController treeEdits;
    BuilderController builder;
    ClassroomController classroom;
    LessonController lessons;
    ExplainController explanations;
    ExperimentController experiments;
    CompareController comparisons;
    PredictionController predictions;
    ExportController exports;
};

} // namespace coppice
