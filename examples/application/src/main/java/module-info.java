/** Requires only the SPI. Variants on the module path are bound as services. */
module com.example.application {
    requires io.tamis.spi;
}
