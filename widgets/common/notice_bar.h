#pragma once

#include <QFrame>
#include <QPointer>

#include <functional>
#include <vector>

class QToolButton;
class QVBoxLayout;

namespace coppice {

/// A message with buttons for what can be done about it.
struct Notice {
    struct Choice {
        QString text;
        std::function<void()> act;
    };

    QString text;
    std::vector<Choice> choices;
};

/// Shows notices in the window, where a dialog would get in the way. Of several it shows the first, and
/// the others on request.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    enum class Tone : std::uint8_t { Quiet, Error };

    explicit NoticeBar(Tone tone, QWidget *parent = nullptr);

    /// With none, the bar hides.
    void setNotices(std::vector<Notice> notices);
    const std::vector<Notice> &notices() const { return m_notices; }

    /// Puts the focus on the first choice, so that Enter takes it and Escape dismisses the bar. Either gives
    /// the focus back.
    void focusChoice();

    /// A button that stays, whatever the notices are.
    void addStandingAction(QAction *action);

protected:
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void rebuild();
    QWidget *makeRow(const Notice &notice);

    Tone m_tone;
    std::vector<Notice> m_notices;
    QVBoxLayout *m_rows;
    QToolButton *m_more;
    QPointer<QWidget> m_focusBefore;
};

} // namespace coppice
