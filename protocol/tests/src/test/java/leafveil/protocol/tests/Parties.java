package leafveil.protocol.tests;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import leafveil.models.spec.OutputPolicy;
import leafveil.models.weights.Model;
import leafveil.protocol.api.ClientAccount;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.SocketChannel;
import leafveil.protocol.api.error.ServerException;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.api.ticket.TicketStore;
import leafveil.protocol.delphi.server.DelphiServer;
import leafveil.protocol.delphi.server.DelphiServerProtocol;

/** A loopback socket with a server's thread at its far end. */
final class Parties implements AutoCloseable {
    /** What the server does. */
    interface Role {
        void play(Channel channel) throws IOException;
    }

    final Socket clientSocket;
    final Socket serverSocket;
    final CompletableFuture<IOException> serverFailure = new CompletableFuture<>();

    Parties(Role server) throws IOException {
        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            clientSocket = new Socket(listener.getInetAddress(), listener.getLocalPort());
            serverSocket = listener.accept();
        }
        clientSocket.setSoTimeout(60_000);
        Thread.ofPlatform().daemon().start(() -> {
            try (serverSocket) {
                server.play(new SocketChannel(serverSocket, () -> {}));
            } catch (IOException e) {
                serverFailure.complete(e);
            }
        });
    }

    static Parties serving(Model model) throws IOException {
        return serving(model, OutputPolicy.EXPLAIN);
    }

    static Parties serving(Model model, OutputPolicy policy) throws IOException {
        return serving(new DelphiServerProtocol(model, policy), TicketStore.NONE, UnaryOperator.identity());
    }

    static Parties serving(DelphiServerProtocol served, TicketStore tickets, UnaryOperator<Channel> wrapper)
            throws IOException {
        return serving(served, ClientAccount.owner(tickets), wrapper);
    }

    static Parties serving(DelphiServerProtocol served, ClientAccount account, UnaryOperator<Channel> wrapper)
            throws IOException {

        return new Parties(channel -> {
            Channel wrapped = wrapper.apply(channel);
            var server = new DelphiServer(wrapped, served, account);
            while (true) {
                try {
                    server.serve(Request.receive(wrapped));
                } catch (ServerException refusal) {
                    Request.refuse(wrapped, refusal.code());
                }
            }
        });
    }

    Channel channel() throws IOException {
        return new SocketChannel(clientSocket, () -> {});
    }

    @Override
    public void close() throws IOException {
        clientSocket.close();
        serverSocket.close();
    }
}
