#pragma once

#include <QAction>
#include <QString>
#include <QWidget>

class QLabel;
class QSpinBox;

namespace coppice {

/// Pages through the members of an ensemble.
class MemberBar : public QWidget {
    Q_OBJECT

public:
    explicit MemberBar(QWidget *parent = nullptr);

    /// Emits no signal.
    void showMember(std::size_t member, std::size_t count, const QString &role);

    QAction *const previousAction;
    QAction *const nextAction;

signals:
    void memberChosen(std::size_t member);

private:
    QSpinBox *m_number;
    QLabel *m_role;
};

} // namespace coppice
