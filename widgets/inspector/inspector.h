#pragma once

#include "core/learners/node_report.h"

#include <QStackedWidget>
#include <QWidget>

#include <memory>

class QLabel;

namespace coppice {

class ClassBreakdown;
class RankedSplitsPanel;
class Sheet;
class TreeScene;

/// Tells about the selected node: the way to it, its classes, and why it is split as it is, or not at all.
class Inspector : public QStackedWidget {
    Q_OBJECT

public:
    explicit Inspector(QWidget *parent = nullptr);

    /// Null shows how to get something to inspect.
    void setScene(std::shared_ptr<const TreeScene> scene, const Learner *learner);

    /// Shows at once what the tree itself knows. The ranked splits follow with showReport.
    void showNode(NodeIndex node);
    void showReport(const std::shared_ptr<const NodeReport> &report);

    RankedSplitsPanel *splits() const { return m_splits; }

private:
    void showAlternatingNode(NodeIndex node);

    std::shared_ptr<const TreeScene> m_scene;
    const Learner *m_learner = nullptr;
    QLabel *m_title;
    QLabel *m_path;
    QLabel *m_summary;
    ClassBreakdown *m_classes;
    Sheet *m_formula;
    QLabel *m_remark;
    RankedSplitsPanel *m_splits;
};

} // namespace coppice
