package leafveil.inference.backend;

import java.util.Optional;
import leafveil.crypto.circuit.Circuit;
import leafveil.crypto.circuit.ClampedSum;
import leafveil.crypto.circuit.Largest;
import leafveil.crypto.circuit.Segments;
import leafveil.crypto.circuit.Squared;
import leafveil.models.plan.Activation;

/** The circuit of each activation. */
final class Circuits {
    private Circuits() {}

    static Optional<Circuit> of(Activation activation, int ringBits) {
        return switch (activation) {
            case Activation.Relu relu -> Optional.of(new ClampedSum(ringBits, relu.shift(), relu.bits()));
            case Activation.MaxPool pool -> of(pool.relu(), ringBits).map(relu -> new Largest(relu, pool.window()));
            case Activation.Square square -> of(square.relu(), ringBits).map(relu -> new Squared(relu, square.bits()));
            case Activation.Piecewise curve ->
                of(curve.relu(), ringBits).map(relu -> new Segments(relu, curve.knots()));
            case Activation.None _ -> Optional.empty();
        };
    }
}
