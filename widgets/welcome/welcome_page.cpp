#include "widgets/welcome/welcome_page.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QFileInfo>
#include <QPainter>
#include <QPushButton>

namespace coppice {
namespace {

/// A button with a title and a line under it.
class CardButton : public QPushButton {
public:
    CardButton(const QString &title, QString description, bool isFramed)
        : m_title(title), m_description(std::move(description)), m_isFramed(isFramed)
    {
        setAccessibleName(title);
        setAccessibleDescription(m_description);
        setCursor(Qt::PointingHandCursor);
        setAttribute(Qt::WA_Hover);
        setAutoDefault(true);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(2 * fontMetrics().height() + (isFramed ? 28 : 12));
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const bool isLit = underMouse() || hasFocus();
        if (m_isFramed || isLit) {
            painter.setPen(palette().color(isLit ? QPalette::Highlight : QPalette::Mid));
            painter.setBrush(palette().base());
            painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
        }
        const QRect area = m_isFramed ? rect().adjusted(14, 11, -8, -11) : rect().adjusted(7, 5, -7, -5);
        painter.setPen(mutedText(palette()));
        painter.drawText(
            area, Qt::AlignBottom,
            fontMetrics().elidedText(m_description,
                                     QDir::isAbsolutePath(m_description) ? Qt::ElideLeft : Qt::ElideRight,
                                     area.width()));
        painter.setPen(palette().color(QPalette::Text));
        painter.setFont(scaledFont(font(), m_isFramed ? 1.1 : 1, QFont::DemiBold));
        painter.drawText(area, Qt::AlignTop,
                         painter.fontMetrics().elidedText(m_title, Qt::ElideMiddle, area.width()));
    }

private:
    QString m_title;
    QString m_description;
    bool m_isFramed;
};

} // namespace

WelcomePage::WelcomePage(const std::vector<SampleCard> &samples, const std::vector<SampleCard> &lessons,
                         QWidget *parent)
    : QScrollArea(parent), m_starts(new QVBoxLayout), m_recent(new QVBoxLayout)
{
    named(this, "welcomePage", tr("Start"));
    auto *content = new QWidget;
    auto *layout = new QGridLayout(content);
    layout->setHorizontalSpacing(0);
    layout->setContentsMargins(32, 10, 20, 10);
    layout->addWidget(createIntroduction(), 1, 1);
    layout->setColumnMinimumWidth(2, 36);
    layout->addWidget(createGallery(tr("Try a sample"), samples, 2), 1, 3);
    layout->setColumnMinimumWidth(4, 36);
    layout->addWidget(createGallery(tr("Take a lesson"), lessons, 1), 1, 5);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(3, 1000);
    layout->setColumnStretch(5, 500);
    layout->setColumnStretch(6, 1);
    layout->setRowStretch(0, 2);
    layout->setRowStretch(2, 3);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
}

QWidget *WelcomePage::createIntroduction()
{
    auto *logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(QSize(52, 52), devicePixelRatio()));
    QLabel *name = makeLabel(TextRole::Title, "Coppice");
    name->setFont(scaledFont(font(), 2.6, QFont::DemiBold));
    auto *brand = new QHBoxLayout;
    brand->setSpacing(12);
    brand->addWidget(logo);
    brand->addWidget(name, 1);

    auto *introduction = new QWidget;
    introduction->setFixedWidth(280);
    auto *layout = new QVBoxLayout(introduction);
    layout->setContentsMargins({});
    layout->addLayout(brand);
    layout->addSpacing(4);
    layout->addWidget(
        makeLabel(TextRole::Plain,
                  tr("Grow decision trees and rules from your tables, and see why they say what they do.")));
    layout->addSpacing(14);
    layout->addLayout(m_starts);
    layout->addWidget(makeLabel(
        TextRole::Muted, tr("Or drop a file anywhere on this window: CSV, Excel, ARFF, C4.5 or a project.")));
    layout->addSpacing(14);
    m_recent->setSpacing(1);
    layout->addLayout(m_recent);
    layout->addStretch();
    return introduction;
}

QWidget *WelcomePage::createGallery(const QString &heading, const std::vector<SampleCard> &cards, int columns)
{
    auto *gallery = new QWidget;
    gallery->setMinimumWidth(190 * columns);
    gallery->setMaximumWidth(330 * columns);
    auto *layout = new QGridLayout(gallery);
    layout->setContentsMargins({});
    layout->setSpacing(columns > 1 ? 9 : 1);
    layout->addWidget(makeLabel(TextRole::Title, heading), 0, 0, 1, columns);
    for (int place = 0; const SampleCard &sample : cards) {
        auto *card = new CardButton(sample.title, sample.description, columns > 1);
        card->setObjectName(sample.reference);
        connect(card, &QPushButton::clicked, this,
                [this, reference = sample.reference] { emit chosen(reference); });
        layout->addWidget(card, 1 + place / columns, place % columns);
        ++place;
    }
    layout->setRowStretch(layout->rowCount(), 1);
    return gallery;
}

void WelcomePage::addStart(QAction *action)
{
    auto *button = named(
        new QPushButton(action->iconText() +
                        (action->text().endsWith(u'…') && !action->iconText().endsWith(u'…') ? "…" : "")),
        action->objectName() + "Button", action->iconText());
    button->setProperty("primary", m_starts->isEmpty());
    button->setMinimumHeight(fontMetrics().height() + 18);
    button->setAutoDefault(true);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    if (m_starts->isEmpty())
        setFocusProxy(button);
    m_starts->addWidget(button);
}

void WelcomePage::setRecentFiles(const QStringList &paths)
{
    constexpr qsizetype mostShown = 5;
    clearLayout(m_recent);
    if (!paths.isEmpty())
        m_recent->addWidget(makeLabel(TextRole::Heading, tr("Recent")));
    for (const QString &path : paths.mid(0, mostShown)) {
        const QFileInfo file(path);
        auto *card = new CardButton(file.fileName(), QDir::toNativeSeparators(file.path()), false);
        card->setObjectName("recentFile");
        connect(card, &QPushButton::clicked, this, [this, path] { emit chosen(path); });
        m_recent->addWidget(card);
    }
}

} // namespace coppice
