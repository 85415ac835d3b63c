#include "support/linux/ssh_server.h"

#include <QDir>
#include <QStandardPaths>
#include <QTest>

#include <stdexcept>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace clgauge::test {
namespace {

QString systemProgram(const QString& name) {
    QStringList folders{"/usr/bin", "/usr/sbin", "/usr/lib/openssh", "/usr/libexec/openssh", "/usr/lib/ssh"};
    for (const QString& folder : qEnvironmentVariable("PATH").split(':'))
        folders << folder << folder + "/../libexec";
    QString path = QStandardPaths::findExecutable(name, folders);
    if (path.isEmpty())
        throw std::runtime_error(name.toStdString() +
                                 " is missing. Install openssh-server and openssh-client.");
    return path;
}

} // namespace

ReservedPort::ReservedPort() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int shared = 1;
    if (bind(socket_, reinterpret_cast<sockaddr*>(&address), size) != 0 ||
        setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, &shared, sizeof shared) != 0 ||
        getsockname(socket_, reinterpret_cast<sockaddr*>(&address), &size) != 0)
        throw std::runtime_error("Cannot reserve a port.");
    number_ = ntohs(address.sin_port);
}

ReservedPort::~ReservedPort() {
    close(socket_);
}

SshServer::SshServer(const QString& atLogin) {
    for (const char* key : {"host-key", "user-key", "other-key"})
        local.run({"-q", "-t", "ed25519", "-N", "", "-C", "", "-f", key}, systemProgram("ssh-keygen"));
    configureClient();
    const QString login =
        writeScript(remote, "login",
                    QString("echo $PPID >>'%1'\n").arg(remote.path("sessions")) + linesToEnter(remote) +
                        atLogin + "\nexec sh -c \"exec $SSH_ORIGINAL_COMMAND\"");
    remote.write("banner", "Authorised users only.\nPermission denied (to all others).\n");
    const QStringList settings{QString("ListenAddress 127.0.0.1:%1").arg(open_.number()),
                               "HostKey " + local.path("host-key"),
                               "AuthorizedKeysFile " + local.path("user-key.pub"),
                               "ForceCommand exec " + login,
                               "SetEnv HOME=" + remote.path("home"),
                               "Subsystem sftp " + systemProgram("sftp-server"),
                               "Banner " + remote.path("banner"),
                               "KexAlgorithms curve25519-sha256",
                               "PidFile none",
                               "StrictModes no",
                               "PermitUserRC no",
                               "UseDNS no",
                               ""};
    // Started by root, sshd confines its first steps to this folder, which only its service would make.
    if (geteuid() == 0)
        QDir().mkpath("/run/sshd");
    daemon_ = remote.start(
        {"-D", "-E", remote.path("log"), "-f", remote.write("sshd_config", settings.join('\n').toUtf8())},
        systemProgram("sshd"));
    const auto listening = [&] { return remote.read("log").contains("Server listening"); };
    if (!QTest::qWaitFor([&] { return listening() || daemon_->state() == QProcess::NotRunning; }, longWait) ||
        !listening())
        throw std::runtime_error("sshd does not start: " + remote.read("log").toStdString());
}

SshServer::~SshServer() {
    daemon_->terminate();
    daemon_->waitForFinished();
}

void SshServer::configureClient() {
    local.write("known_hosts",
                "server " + local.read("host-key.pub") + "changed " + local.read("other-key.pub"));
    // The first value of a setting counts. The last two are what a user may have for interactive logins.
    const QString config = QString("Host closed\n Port %2\n"
                                   "Host stranger\n HostKeyAlias stranger\n"
                                   "Host changed\n HostKeyAlias changed\n"
                                   "Host keyless\n IdentityFile %3/other-key\n"
                                   "Host * !keyless\n IdentityFile %3/user-key\n"
                                   "Host *\n HostName 127.0.0.1\n Port %1\n HostKeyAlias server\n"
                                   " UserKnownHostsFile %3/known_hosts\n GlobalKnownHostsFile /dev/null\n"
                                   " IdentitiesOnly yes\n IdentityAgent none\n UpdateHostKeys no\n"
                                   "Host interactive\n RequestTTY force\n RemoteCommand tmux attach\n")
                               .arg(open_.number())
                               .arg(closed_.number())
                               .arg(local.path("."));
    const QString file = local.write("ssh_config", config.toUtf8());
    for (const QString program : {"ssh", "scp"})
        writeScript(local, "bin/" + program,
                    QString("exec %1 -F '%2' \"$@\"").arg(systemProgram(program), file));
    local.setVariable("PATH", local.path("bin") + ":" + local.environment().value("PATH"));
}

QList<qint64> SshServer::sessions() const {
    return processesIn(remote, "sessions");
}

} // namespace clgauge::test
