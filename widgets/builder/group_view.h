#pragma once

#include "core/model/split.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <QWidget>

namespace coppice {

/// A nominal column's labels under the branches that they take. A label is dragged to another branch, or sent
/// there by the branch's number; the last line starts a new one.
class GroupView : public QTreeWidget {
    Q_OBJECT

public:
    explicit GroupView(QWidget *parent = nullptr);

    void setColumn(const Attribute &attribute, std::vector<std::vector<double>> classesOfLabel);
    void setGroups(std::vector<BranchIndex> groupOfLabel);
    const std::vector<BranchIndex> &groups() const { return m_groupOfLabel; }

signals:
    void regrouped();

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void send(const QTreeWidgetItem *label, int group);

    Attribute m_attribute;
    std::vector<std::vector<double>> m_classesOfLabel;
    std::vector<BranchIndex> m_groupOfLabel;
    QTreeWidgetItem *m_dragged = nullptr;
};

} // namespace coppice
