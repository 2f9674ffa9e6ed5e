#include "base/isolated.h"

#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* The parent sends a job's number. The child answers with messages, each after its length, and then this. */
#define END_OF_JOB SIZE_MAX

/* A child may wait for a lock that another thread of the caller held at the fork, and so use no processor
 * time. */
enum { STALL_FACTOR = 30 };

struct Channel {
    int socket;
    pid_t process;
    size_t job;
};

static bool send_all(int socket, Str bytes) {
    while (bytes.length) {
        ssize_t sent = send(socket, bytes.data, bytes.length, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        bytes = str_from(bytes, sent < 0 ? 0 : (size_t)sent);
    }
    return true;
}

static bool receive_all(int socket, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t got = recv(socket, (char *)bytes + done, size - done, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got < 0 ? 0 : (size_t)got;
    }
    return true;
}

void channel_send(Channel *channel, Str message) {
    if (!send_all(channel->socket, BYTES_OF(message.length)) || !send_all(channel->socket, message))
        _exit(1);
}

static void limit_memory(size_t bytes) {
    char pages[32] = "";
    FILE *status = fopen("/proc/self/statm", "re");
    if (!status)
        return;
    struct rlimit limit;
    if (fgets(pages, sizeof pages, status) && getrlimit(RLIMIT_AS, &limit) == 0) {
        rlim_t wanted = strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE) + bytes;
        limit.rlim_cur = wanted < limit.rlim_cur ? wanted : limit.rlim_cur;
        (void)setrlimit(RLIMIT_AS, &limit);
    }
    (void)fclose(status);
}

/* What a dying child has to say is not for the user, and neither is a core file. */
static void set_up_child(const Isolation *isolation) {
    int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    for (int stream = STDOUT_FILENO; nowhere >= 0 && stream <= STDERR_FILENO; stream++)
        (void)dup2(nowhere, stream);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    limit_memory(isolation->bytes);
    sigset_t timer;
    sigemptyset(&timer);
    sigaddset(&timer, SIGPROF);
    sigaddset(&timer, SIGALRM);
    (void)sigprocmask(SIG_UNBLOCK, &timer, NULL);
    (void)signal(SIGPROF, SIG_DFL);
    (void)signal(SIGALRM, SIG_DFL);
}

static _Noreturn void serve(const Isolation *isolation, Channel channel) {
    const size_t end = END_OF_JOB;
    set_up_child(isolation);
    while (receive_all(channel.socket, &channel.job, sizeof channel.job)) {
        (void)setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = isolation->seconds}, NULL);
        (void)alarm(isolation->seconds * STALL_FACTOR);
        if (!isolation->run(isolation->context, channel.job, &channel) ||
            !send_all(channel.socket, BYTES_OF(end)))
            break;
    }
    _exit(0);
}

typedef struct {
    const Isolation *isolation;
    Channel *children;
    size_t next_job;
    Buffer message;
    MemoryGuard guard;
} Pool;

static bool start_child(Pool *pool, Channel *child) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        for (size_t i = 0; i < pool->isolation->processes; i++)
            if (pool->children[i].process)
                close(pool->children[i].socket);
        /* With a standard stream closed, the socket may have its number. */
        serve(pool->isolation, (Channel){.socket = fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1)});
    }
    close(ends[1]);
    if (process < 0)
        close(ends[0]);
    else
        *child = (Channel){.socket = ends[0], .process = process};
    return process > 0;
}

static JobEnd stop_child(Channel *child) {
    int status = 0;
    (void)shutdown(child->socket, SHUT_RDWR);
    close(child->socket);
    while (waitpid(child->process, &status, 0) < 0 && errno == EINTR)
        continue;
    child->process = 0;
    return WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM)
               ? JOB_OUT_OF_TIME
               : JOB_CRASHED;
}

/* Where no more processes are allowed, those that run do all the work. */
static void hand_out_job(Pool *pool, Channel *child) {
    if (pool->next_job < pool->isolation->jobs && (child->process || start_child(pool, child))) {
        child->job = pool->next_job++;
        (void)send_all(child->socket, BYTES_OF(child->job));
    } else if (child->process) {
        stop_child(child);
    }
}

static void hear_from(Pool *pool, Channel *child) {
    const Isolation *isolation = pool->isolation;
    size_t length = 0;
    bool is_alive = receive_all(child->socket, &length, sizeof length);
    if (is_alive && length != END_OF_JOB) {
        buffer_reserve(&pool->message, length);
        is_alive = receive_all(child->socket, pool->message.data, length);
    }
    if (is_alive && length != END_OF_JOB) {
        isolation->receive(isolation->context, child->job, (Str){pool->message.data, length});
        return;
    }
    isolation->end(isolation->context, child->job, is_alive ? JOB_DONE : stop_child(child));
    hand_out_job(pool, child);
}

static void run_pool(void *context) {
    Pool *pool = context;
    const Isolation *isolation = pool->isolation;
    struct pollfd *waits = NEW_ARRAY(pool->message.arena, struct pollfd, isolation->processes);
    for (size_t i = 0; i < isolation->processes; i++)
        hand_out_job(pool, &pool->children[i]);
    for (;;) {
        bool any_runs = false;
        for (size_t i = 0; i < isolation->processes; i++) {
            waits[i] = (struct pollfd){pool->children[i].process ? pool->children[i].socket : -1, POLLIN, 0};
            any_runs |= pool->children[i].process != 0;
        }
        if (!any_runs)
            break;
        (void)poll(waits, isolation->processes, -1);
        for (size_t i = 0; i < isolation->processes; i++)
            if (waits[i].revents)
                hear_from(pool, &pool->children[i]);
    }
    while (pool->next_job < isolation->jobs)
        isolation->end(isolation->context, pool->next_job++, JOB_NOT_STARTED);
}

void isolated_run(Arena *arena, const Isolation *isolation) {
    Pool pool = {isolation, NEW_ARRAY(arena, Channel, isolation->processes), .message.arena = arena};
    MemoryGuard *outer = arena->guard;
    arena->guard = &pool.guard;
    bool had_memory = call_guarded(&pool.guard, run_pool, &pool);
    arena->guard = outer;
    for (size_t i = 0; i < isolation->processes; i++)
        if (pool.children[i].process)
            stop_child(&pool.children[i]);
    if (!had_memory)
        arena_exhausted(arena);
}
